"""Every lesson, run from top to bottom in real JupyterLab."""

import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
WAIT = 60_000
PLAYER = ".mt-player:has([role=status])"


def run_all(page, jupyter, lesson):
    shutil.copy(lesson, jupyter.root)
    jupyter.open(page, lesson.name)
    jupyter.command(page, "notebook:clear-all-cell-outputs")
    jupyter.command(page, "notebook:run-all-cells")


def player_count(lesson):
    """How many pictures in the saved lesson are of a run, or of an editor with a player under it."""
    outputs = [out for cell in nbformat.read(lesson, 4).cells for out in cell.get("outputs", [])]
    texts = [out.data["text/plain"] for out in outputs if "image/png" in out.get("data", {})]
    return sum(text.startswith("Maze editor") or not text.startswith(("Maze", "<")) for text in texts)


@pytest.mark.parametrize("lesson", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_run_all_reaches_the_end_and_every_player_steps(page, jupyter, lesson):
    run_all(page, jupyter, lesson)
    expect(page.locator(".jp-CodeCell").last).to_contain_text("Not written yet", timeout=WAIT)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator(PLAYER)).to_have_count(player_count(lesson), timeout=WAIT)
    for player in page.locator(PLAYER).all():
        player.get_by_role("button", name="First step", exact=True).click()
        slider = player.get_by_role("slider", name="Step")
        expect(slider).to_have_value("0")
        player.get_by_role("button", name="Next step", exact=True).click()
        expect(slider).not_to_have_value("0")
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)
    assert page.errors == []


def test_choosing_an_order_changes_the_run_in_the_player(page, jupyter):
    run_all(page, jupyter, NOTEBOOKS / "02-first-search.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="display(menu, player)")
    cell.get_by_label("Order").select_option(index=2, timeout=WAIT)  # left up right down
    for _ in range(100):  # the new run arrives from the kernel, and opens at its first step
        cell.get_by_role("button", name="Last step", exact=True).click()
        if "overflows" in cell.get_by_role("status").inner_text():
            break
        page.wait_for_timeout(200)
    expect(cell.get_by_role("status")).to_contain_text("overflows")
