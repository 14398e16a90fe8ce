"""Different starts end in different clusters: try every choice of three, and rank the results."""

from collections import Counter
from itertools import combinations

from kmeans_trace import example

names = example("han-kamber").names
results = Counter()
for start in combinations(names, 3):
    run = example("han-kamber", init=start)
    results[run.sse, " | ".join(sorted(" ".join(cluster) for cluster in run.clusters))] += 1

for (sse, clusters), count in sorted(results.items()):
    print(f"SSE {sse:6.2f} from {count:2} starts: {clusters}")
