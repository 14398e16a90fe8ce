"""The whole of k-means, written by hand from the four functions."""

from kmeans_trace import assign, converged, distance, update

points = [[1, 1], [2, 1], [4, 3], [5, 4]]
centroids = points[:2]
labels = None

while True:
    before, labels = labels, assign(points, centroids)
    centroids = update(points, labels, centroids)
    print("labels", labels, "centroids", centroids)
    if converged(before, labels):
        break

sse = sum(distance(p, centroids[label], "squared") for p, label in zip(points, labels))
print("SSE", sse)
