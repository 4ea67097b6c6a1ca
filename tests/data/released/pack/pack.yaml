# yaml-language-server: $schema=schemas/pack.json
format: 1
# Progress is kept under this name, so leave it alone once learners have started.
name: "loans"
title: My first pack
levels:
  1: Getting started
