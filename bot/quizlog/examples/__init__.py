"""Scripts to run as they are, or to copy and change. They use only what is stable."""
