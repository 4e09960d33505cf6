"""What one viewer may know of a heist. Security, the guards' skills and dice, and uncased details are the GM's."""
