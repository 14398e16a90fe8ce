"""What a number stands for, and the steps on numbers that lose nothing."""
