"""What drives the project's own tests and measurements. Run each as `python3 -m ci.NAME`."""
