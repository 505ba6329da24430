from tests.server.soak import soak


def test_each_click_counts_once_through_kills_restores_and_dropped_connections(tmp_path):
    counts = soak(tmp_path, clicks=80, kills=2, restores=2, seed=1)
    assert counts["result cards"] > 50
    assert min(counts["drops"], counts["question cards"], counts["results undone"]) > 0
