from et_sql.cli import main

main()
