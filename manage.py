#!/usr/bin/env python3
from starledger.cli import main

if __name__ == "__main__":
    main()
