"""What each button of the sheet does. An action takes a scene and returns an outcome."""
