"""What people touch: settings, the command, the GM's dashboard, the players' pages, the demo."""
