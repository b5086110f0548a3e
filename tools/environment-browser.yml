# The browser of `make test-page`.
name: hearth-browser
channels:
  - conda-forge
dependencies:
  - firefox=157
  - geckodriver=0.37
  - gtk3
  - alsa-lib
  - dbus
