module flametest

go 1.18
