"""What happens to a sentence on its way to the decoder and back."""
