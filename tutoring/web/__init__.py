"""What all pages share: access decorators, tables, forms and downloads."""
