"""Shows which real fixes in other profilers the suite can see."""
