// The thread that serves a device. OpenAL is given one that writes to a file.
#include "studio.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WAVE_HEADER = 68,
    PATIENCE = 6000, ///< In steps of 10 ms.
};

static off_t size_of(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? info.st_size : 0;
}

typedef struct warnings {
    atomic_int count, code;
} warnings;

static void note(void *user, const rp_diagnostic *diagnostic) {
    warnings *seen = user;
    seen->code = diagnostic->severity == RP_SEVERITY_WARNING ? (int)diagnostic->code : -1;
    seen->count++;
}

static void without_a_device(test *t, const rp_sound_frame *frame) {
    warnings seen = {0};
    rp_services services = t->services;
    services.reporter = (rp_reporter){.report = note, .user = &seen};
    int kept = dup(STDERR_FILENO), file = open(test_write(t, "stderr", ""), O_WRONLY);
    dup2(file, STDERR_FILENO);

    rp_audio *unused = rp_audio_open_device(&services);
    rp_audio_submit(unused, &(rp_sound_frame){0});
    rp_audio_close(unused);
    int while_silent = seen.count;
    rp_audio *audio = rp_audio_open_device(&services);
    for (int i = 0; i < PATIENCE && (seen.count == 0 || i < 5); i++) {
        rp_audio_submit(audio, frame);
        usleep(10000);
    }
    rp_audio_close(audio);

    dup2(kept, STDERR_FILENO);
    close(kept);
    close(file);
    assert_int_equal(while_silent, 0);
    assert_int_equal(seen.count, 1);
    assert_int_equal(seen.code, RP_CODE_NO_SOUND);
    assert_int_equal(size_of(test_path(t, "stderr")), 0);
}

// One frame is all that it gets, and it must decode more than it first queues.
static void with_a_stalled_caller(test *t, const rp_sound_frame *frame) {
    const char *path = test_path(t, "device/out.wav");
    assert_ok(rp_folder_make(&t->services, test_path(t, "device")));
    rp_audio *audio = rp_audio_open_device(&t->services);
    rp_audio_submit(audio, frame);
    off_t wanted = WAVE_HEADER + RP_AUDIO_RATE * 3 / 2 * (off_t)sizeof(float[2]);
    for (int i = 0; i < PATIENCE && size_of(path) < wanted; i++) {
        usleep(10000);
    }
    rp_audio_close(audio);

    rp_buffer file = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, SIZE_MAX, &file));
    require((off_t)file.size >= wanted);
    tape heard = {(void *)(file.bytes + WAVE_HEADER), (file.size - WAVE_HEADER) / sizeof(float[2])};
    assert_true(seconds_of_sound(heard) > 0.9);
    assert_true(steepest(heard, LEFT) < 1.3 * slope_of(0.5, 440));
    assert_true(peak((tape){heard.frames + heard.count - 1, 1}) < 0.05);
    rp_buffer_free(&file);
}

// It is one test, because OpenAL reads its settings once in a process.
TEST(no_device_is_one_warning_and_a_device_plays_on_through_a_stall) {
    char settings[1024];
    snprintf(settings, sizeof settings,
             "frequency = %d\nchannels = stereo\nsample-type = float32\n[wave]\nfile = %s\n",
             RP_AUDIO_RATE, test_path(t, "device/out.wav"));
    setenv("ALSOFT_CONF", test_write(t, "alsoft.conf", settings), true);
    setenv("ALSOFT_DRIVERS", "wave", true);
    unsetenv("ALSOFT_LOGLEVEL");

    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, TONES, 0));
    record(&s, 1);
    without_a_device(t, s.frame);
    with_a_stalled_caller(t, s.frame);
    close_studio(&s);
}

TEST_MAIN(TEST_CASE(no_device_is_one_warning_and_a_device_plays_on_through_a_stall))
