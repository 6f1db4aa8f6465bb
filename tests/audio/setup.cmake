if(TARGET test_audio_host)
  target_link_libraries(test_audio_host PRIVATE reprise_host)
  target_link_libraries(test_audio_match PRIVATE reprise_net)
endif()
