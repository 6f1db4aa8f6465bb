// Framebuffers that are made when they are first needed, and anew when they must change.
#include "render/targets.h"

static GLuint attach_samples(rp_target_desc desc, GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)desc.samples, format,
                                     (GLsizei)desc.width, (GLsizei)desc.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach(rp_target_desc desc, GLenum attachment, GLenum format) {
    if (desc.samples) {
        return attach_samples(desc, attachment, format);
    }
    bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    GLuint texture = rp_texture_create();
    if (is_depth) {
        rp_texture_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    GLenum color_type = format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, (GLsizei)desc.width, (GLsizei)desc.height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, is_depth ? GL_UNSIGNED_INT : color_type,
                 NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool rp_target_prepare(rp_target *target, rp_target_desc wanted) {
    rp_target_desc have = target->desc;
    if (target->framebuffer && have.width == wanted.width && have.height == wanted.height &&
        have.format == wanted.format && have.samples == wanted.samples &&
        have.has_depth == wanted.has_depth) {
        return true;
    }
    rp_target_release(target);
    target->desc = wanted;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (wanted.format) {
        target->color = attach(wanted, GL_COLOR_ATTACHMENT0, wanted.format);
    } else {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    if (wanted.has_depth) {
        target->depth = attach(wanted, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        rp_target_release(target);
        return false;
    }
    return true;
}

void rp_target_release(rp_target *target) {
    if (!target->framebuffer) {
        return;
    }
    const GLuint parts[] = {target->color, target->depth};
    glDeleteFramebuffers(1, &target->framebuffer);
    if (target->desc.samples) {
        glDeleteRenderbuffers(2, parts);
    } else {
        glDeleteTextures(2, parts);
    }
    *target = (rp_target){0};
}

void rp_target_bind(const rp_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, (GLsizei)target->desc.width, (GLsizei)target->desc.height);
}

void rp_target_copy(const rp_target *from, const rp_target *to, GLbitfield what) {
    rp_target_desc a = from->desc, b = to->desc;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, (GLint)a.width, (GLint)a.height, 0, 0, (GLint)b.width, (GLint)b.height,
                      what, a.width == b.width && a.height == b.height ? GL_NEAREST : GL_LINEAR);
}
