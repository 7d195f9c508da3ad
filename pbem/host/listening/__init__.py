"""`pbem listen`: a process that stays, and runs the tick whenever there is work for it."""
