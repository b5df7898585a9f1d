from moses_plugins.cli.main import main

raise SystemExit(main())
