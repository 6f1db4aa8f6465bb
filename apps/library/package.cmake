# Fills BUILD/python from the checkout in SOURCE. The engine finds its parts in the package as it does
# in a build folder.
set(package "${BUILD}/python/reprise")
file(REMOVE_RECURSE "${BUILD}/python")
file(COPY "${SOURCE}/python/" "${SOURCE}/LICENSE" DESTINATION "${BUILD}/python"
  PATTERN __pycache__ EXCLUDE)
file(COPY "${SOURCE}/include" "${BUILD}/reprise-importer" DESTINATION "${package}")
file(GLOB libraries "${BUILD}/lib/libreprise_gym.so" "${BUILD}/lib/libJolt*" "${BUILD}/lib/mujoco")
file(COPY ${libraries} DESTINATION "${package}/lib")
file(TOUCH "${BUILD}/python/.made")
