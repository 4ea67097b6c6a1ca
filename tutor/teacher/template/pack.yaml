# yaml-language-server: $schema=schemas/pack.json
format: 1
# Progress is kept under this name, so no other pack may have it, and it must not change once
# learners have started.
name: PACK_NAME
title: My first pack
levels:
  1: Getting started
