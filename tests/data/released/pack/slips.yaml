interest-on-deposit:
  title: interest on the new deposit
  say: The deposit comes at the end of the year, so it has earned nothing yet.
