"""The table brings pages only: it declares no tables, entries or menu items."""
