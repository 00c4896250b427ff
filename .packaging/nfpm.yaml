# The .deb. The dist script runs nFPM in a folder laid out as /usr is.
name: tetris
version: ${VERSION}
arch: ${ARCH}
section: games
priority: optional
maintainer: Tetris maintainers <maintainers@users.noreply.tetris.example>
description: |-
  Tetris in the terminal, and a simulator of LED game boards
  tetris is the console game of the C course tradition. ledsim runs the
  firmware of hobby LED games against simulated chips.
contents:
  - src: usr
    dst: /usr
    type: tree
