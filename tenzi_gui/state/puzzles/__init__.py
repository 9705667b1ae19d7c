"""What questions and lessons are doing."""
