#!/usr/bin/env python3
from campaign.config.cli import main

if __name__ == "__main__":
    main()
