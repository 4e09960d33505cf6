"""What one viewer may know of Thievery. Players get their own dice and the verdict; DCs and margins are the GM's."""
