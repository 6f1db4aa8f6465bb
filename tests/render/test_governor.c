// Choosing a quality from the times of frames.
#include "render/governor.h"

#include "support/test.h"

TEST(a_lone_slow_frame_changes_nothing) {
    rp_governor governor = {0};
    for (int frame = 0; frame < 100; frame++) {
        rp_governor_observe(&governor, frame % 10 ? 0.010 : 1);
    }
    assert_int_equal(governor.quality, RP_EFFORT_FULL);
}

TEST(quality_falls_as_far_as_it_can_while_frames_are_slow_and_rises_when_they_are_quick) {
    rp_governor governor = {0};
    for (int frame = 0; frame < 100; frame++) {
        rp_governor_observe(&governor, 0.2);
    }
    assert_int_equal(governor.quality, RP_EFFORT_HALF);
    for (int frame = 0; frame < 2000; frame++) {
        rp_governor_observe(&governor, 0.001);
    }
    assert_int_equal(governor.quality, RP_EFFORT_FULL);
}

TEST(a_quality_that_proves_too_slow_is_tried_less_and_less) {
    rp_governor governor = {0};
    int slow = 0;
    for (int frame = 0; frame < 20000; frame++) {
        slow += governor.quality == RP_EFFORT_FULL;
        rp_governor_observe(&governor, governor.quality == RP_EFFORT_FULL ? 0.04 : 0.005);
    }
    assert_in_range(slow, 8, 40);
}

TEST(an_effort_only_lowers_graphics_that_are_adaptive_and_none_leaves_them_out_of_range) {
    rp_graphics asked = rp_graphics_preset(RP_QUALITY_ULTRA);
    asked.shadows = RP_TIER_OFF;
    rp_graphics half = rp_effort_apply(RP_EFFORT_HALF, asked);
    assert_true(half.shadows == RP_TIER_OFF && half.bloom == RP_TIER_OFF);
    assert_true(half.render_scale == 0.5f && half.anisotropy == 1);
    asked = (rp_graphics){.bloom = 99, .anisotropy = 1000, .render_scale = 0.001f};
    rp_graphics kept = rp_effort_apply(RP_EFFORT_HALF, asked);
    assert_true(kept.bloom == RP_TIER_HIGH && kept.anisotropy == 16 && kept.render_scale == 0.25f);
}

TEST_MAIN(
    TEST_CASE(an_effort_only_lowers_graphics_that_are_adaptive_and_none_leaves_them_out_of_range),
    TEST_CASE(a_lone_slow_frame_changes_nothing),
    TEST_CASE(quality_falls_as_far_as_it_can_while_frames_are_slow_and_rises_when_they_are_quick),
    TEST_CASE(a_quality_that_proves_too_slow_is_tried_less_and_less))
