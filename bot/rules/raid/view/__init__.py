"""What one viewer may know of Raid. Traps, locks and secured segments are unknown until cased or found."""
