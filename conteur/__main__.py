from conteur.cli import main

raise SystemExit(main())
