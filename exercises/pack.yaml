format: 1
name: optimizers
title: AdaGrad and RMSprop
levels:
  1: Recognition
  2: Application
  3: Analysis
  4: Synthesis
  5: Mastery
