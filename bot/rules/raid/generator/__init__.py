"""Making a zone: its outline, then its doors and what is to be stolen, and last its defences."""
