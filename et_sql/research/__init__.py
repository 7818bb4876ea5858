"""What a paper needs: figures, scores against labels, and a methods paragraph."""
