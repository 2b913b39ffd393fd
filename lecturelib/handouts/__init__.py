"""What a lecturer hands out: notebooks for Colab, worksheets, and figures as pictures."""
