"""Games that people play by hand: seats, hands, ranks and records."""
