"""`fourtran check` on real networks, and on their saved outputs."""

import base64
import importlib
import json
from html.parser import HTMLParser

import numpy as np
import pytest

import fourtran
from support import DATA, ROOT, python, refusal, result, run, table_top

EXAMPLES = ROOT / "resources" / "examples"


def check(*arguments):
    done = run("check", *arguments)
    assert done.returncode in (0, 1), done.stderr
    found = json.loads(done.stdout)
    assert found["passed"] == (done.returncode == 0)
    return {**found, "printed": done.stderr}


def traced(found):
    return found["verdict"], found["diagnosis"]["stage"], found["diagnosis"]["cause"]


def vectors(*arguments):
    return "--serve", python(ROOT / "tests" / "python" / "vector_policy.py", *arguments)


@pytest.fixture
def cloud(folder):
    np.savez(folder / "scene.npz", **dict(zip(["points", "colors"], table_top(4))))
    return folder / "scene.npz"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("live", [True, False])
def test_the_sound_e3nn_example_passes(folder, cloud, live):
    if live:
        found = check(cloud, "--serve", python(EXAMPLES / "e3nn_policy.py"), "--pairs", 6)
    else:
        example = importlib.import_module("e3nn_policy")
        points, colors = table_top(9)
        model = fourtran.export(folder / "model.pt", example.pick, example.place, points=points, colors=colors)
        found = check("place-cups:13", "-c", model, "--pairs", 6)
    assert traced(found) == ("approximate", None, None)
    assert found["lattice_error"] < 1e-5
    assert [stage["name"] for stage in found["diagnosis"]["stages"] if stage["error"] < 1e-5] == [
        "input",
        "first",
        "hidden",
        "pooled",
        "pick field",
        "place field",
    ]
    assert (found["type"], found["device"]) == ("float32", "cpu")


@pytest.mark.parametrize(
    ("fault", "stage"), [("stride", "pooled"), ("padding", "pick field"), ("nonlinearity", "hidden")]
)
def test_faults_of_dense_networks_are_traced(cloud, fault, stage):
    found = check(cloud, "--serve", python(EXAMPLES / "e3nn_policy.py", "--fault", fault), "--pairs", 1)
    assert traced(found) == ("broken", stage, fault)


def test_the_plain_cnn_fails(cloud):
    found = check(cloud, "--serve", python(EXAMPLES / "peract_policy.py"), "--pairs", 1)
    assert traced(found) == ("broken", "patches", "unknown")


@pytest.mark.parametrize(
    ("mistake", "stage", "cause"),
    [
        ("order", "pick field", "convention"),
        ("grid", "pick field", "axes"),
        ("dropout", "pick field", "randomness"),
        ("rounding", "pick field", "rounding"),
        ("offset", "place field", "place-frame"),
        ("center", "input", "grid"),
        ("tanh", "squashed", "nonlinearity"),
        ("boast", None, "resampling"),
    ],
)
def test_other_mistakes_are_traced(cloud, mistake, stage, cause):
    found = check(cloud, *vectors(mistake), "--pairs", 3)
    assert traced(found) == ("broken", stage, cause)
    assert ("(x,y,z)" in found["summary"]) == (mistake == "grid")


def test_nothing_is_turned_to_under_a_table_that_the_policy_cuts_off(cloud):
    assert check(cloud, *vectors("sunk"), "--pairs", 3)["passed"]


def test_tolerances_follow_the_arithmetic_and_the_options(cloud):
    half = check(cloud, *vectors("half"), "--pairs", 3)
    assert half["passed"]
    assert half["type"] == "float16"
    assert "precise" in half["printed"]
    assert "tf32" not in half["printed"]
    assert "tf32" in run("infer", cloud, *vectors("half")).stderr
    assert not check(cloud, *vectors("half"), "--pairs", 1, "--lattice-tolerance", 1e-4)["passed"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_in_a_report_that_reopens(folder, cloud):
    name = '</script><script>alert(1)</script><!-- "&lt; %1 $& \\ 数'
    scene = folder / "<img src=x onerror=alert(1)> & %2.json"
    objects = [{"name": name, "file": cloud.name}]
    scene.write_text(json.dumps({"format": "fourtran-scene", "version": 1, "objects": objects}))
    report = folder / "report.html"
    found = check(scene, *vectors("order", '<b onclick="x">stage'), "--pairs", 2, "--report", report)
    page = Page(report)
    for words in (name, scene.name, found["summary"]):
        assert words in page.text
    assert [attributes["type"] for tag, attributes in page.tags if tag == "script"] == ["application/json"]
    assert not any(tag == "b" or any(key.startswith("on") for key in attributes) for tag, attributes in page.tags)
    sources = [attributes["src"] for _, attributes in page.tags if "src" in attributes]
    assert len(sources) >= 10
    assert all(
        base64.b64decode(source.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG") for source in sources
    )
    assert [entry["name"] for entry in result("info", report)["objects"]] == [name]


def save_pair(folder, network):
    arrays = np.load(DATA / f"{network}_network.npz")
    for key in ("output", "output_rotated", "rotation"):
        np.save(folder / f"{key}.npy", arrays[key])
    return "--pair", folder / "output.npy", folder / "output_rotated.npy", "--rotation", folder / "rotation.npy"


def readings(found):
    return {(reading["convention"], reading["axes"]) for reading in found["readings"]}


@pytest.mark.parametrize(
    ("network", "convention", "axes"), [("escnn", "escnn", "-z,-y,x"), ("e3nn", "e3nn-irreps", "x,y,z")]
)
def test_pair_lists_the_true_reading(folder, network, convention, axes):
    pair = save_pair(folder, network)
    found = check(*pair)
    assert found["passed"]
    assert found["lattice_error"] < 1e-5
    assert (convention, axes) in readings(found)
    assert check(*pair, "--convention", convention, f"--axes={axes}")["passed"]
    wrong = check(*pair, "--convention", "fourtran")
    assert not wrong["passed"]
    assert readings(wrong) == readings(found)
    both = DATA / f"{network}_network.npz"
    in_one = check("--pair", both, both, "--key", "output", "--rotated-key", "output_rotated", "--rotation", both)
    assert readings(in_one) == readings(found)

    for name in ("output", "output_rotated"):
        np.save(folder / f"{name}.npy", np.load(folder / f"{name}.npy").astype(np.float16))
    assert readings(check(*pair)) == readings(found)

    np.save(folder / "output_rotated.npy", np.load(folder / "output.npy"))
    mismatched = check(*pair)
    assert (mismatched["passed"], mismatched["readings"]) == (False, [])


def test_more_pairs_narrow_the_list(folder):
    torch = importlib.import_module("torch")
    network = importlib.import_module("escnn_layout_policy").network
    voxels = torch.rand(4, 8, 12, 14, generator=torch.Generator().manual_seed(0))
    # The array runs along (-z, -y, x), so these are quarter turns about z and about x.
    turns = {"z": ((1, 2), [[0, -1, 0], [1, 0, 0], [0, 0, 1]]), "x": ((0, 1), [[1, 0, 0], [0, 0, -1], [0, 1, 0]])}
    pairs = []
    with torch.no_grad():
        np.save(folder / "a.npy", network(voxels)[1])
        for axis, (plane, rotation) in turns.items():
            turned = torch.rot90(voxels, 1 if axis == "z" else -1, [side + 1 for side in plane])
            np.save(folder / f"{axis}.npy", network(turned)[1])
            np.save(folder / f"r{axis}.npy", rotation)
            pairs.append(["--pair", folder / "a.npy", folder / f"{axis}.npy", "--rotation", folder / f"r{axis}.npy"])
    assert len(readings(check(*pairs[0]))) > 2
    assert readings(check(*pairs[0], *pairs[1])) == {("escnn", "-z,-y,x"), ("escnn", "z,y,-x")}


def test_a_pair_that_shows_nothing_never_passes(folder):
    pair = save_pair(folder, "e3nn")
    np.save(folder / "rotation.npy", np.eye(3))
    assert "identity" in refusal("check", *pair)
    np.save(folder / "rotation.npy", [[0.6, -0.8, 0], [0.8, 0.6, 0], [0, 0, 1]])
    assert "cube's 24" in refusal("check", *pair)
    pair = save_pair(folder, "e3nn")
    assert "above zero" in refusal("check", *pair, "--lattice-tolerance", "nan")
    np.save(folder / "output_rotated.npy", np.full((35, 9, 9, 9), np.nan, np.float32))
    assert "second field holds NaN" in refusal("check", *pair)
    np.save(folder / "output_rotated.npy", np.ones((35, 9, 9, 7), np.float32))
    assert "(9, 9, 7)" in check(*pair)["summary"]
    for name in ("output", "output_rotated"):
        np.save(folder / f"{name}.npy", np.zeros((35, 9, 9, 9), np.float32))
    assert check(*pair)["verdict"] == "inconclusive"
    assert "--pair" in refusal("check", folder / "output.npy", "--convention", "e3nn")
