"""What is asked after a run, each question with its wording."""
