"""One run on screen: its pace, its counts, its exact answers and its playback."""
