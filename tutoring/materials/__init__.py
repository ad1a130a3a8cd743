"""Study materials and their uses: storing, editing and uploading them."""
