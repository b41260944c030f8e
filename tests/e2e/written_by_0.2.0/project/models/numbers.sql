select n, 'row ' || n as label, cast(n as double) / 7 as share,
    timestamptz '2024-01-01 00:00:00+00' + n * interval '1 hour' as seen_at
from generate_series(1, 600) as t(n)
