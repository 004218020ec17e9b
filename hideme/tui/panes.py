"""The main screen's tables and plots. Each shows what it is given and starts no work."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import DataTable, Static
from textual_plot import HiResMode, PlotWidget

from hideme import api
from hideme.report import wording
from hideme.tui.state import State
from hideme.tui.style import Label, Ticks, bar, colour, step_text

_MOST_COMMUNITIES = 6
_LINES = {"mlni+": "#009E73", "mlni": "#0072B2", "rh": "#999999", "dh": "#E69F00", "bih": "#CC79A7"}


class Steps(Ticks[api.Name]):
    def show(self, state: State, label: Label) -> None:
        highlighted = self.highlighted or 0
        self.clear_options()
        texts = (step_text(self.app, step, label) for step in state.steps)
        self.add_options(
            (
                Text(f"off: {text.plain}", "dim") if step.person in state.off else text,
                step.person,
                step.person not in state.off,
            )
            for step, text in zip(state.steps, texts, strict=True)
        )
        self.highlighted = min(highlighted, len(state.steps) - 1) if state.steps else None


class Scores(Static):
    def show(self, findings: Sequence[api.Finding], is_estimate: bool) -> None:
        width = max(5, min(24, (self.size.width - 36) // 2))
        table = Table(
            "Detector",
            "Estimate" if is_estimate else "Verdict",
            "Runs",
            "A before",
            "A after",
            box=None,
            padding=(0, 1, 0, 0),
            pad_edge=False,
        )
        for each in findings:
            verdict = Text(each.verdict, colour(self.app, each.verdict))
            if is_estimate:
                verdict = Text(
                    "≈ found" if each.after.hidden_rate < 0.9 else "≈ missed", "dim italic"
                )
            runs = f"{round(each.after.hidden_rate * each.runs)}/{each.runs}"
            scores = (
                f"{side.score:.2f} {bar(side.score, width)}" for side in (each.before, each.after)
            )
            table.add_row(Text(api.printable(each.detector), no_wrap=True), verdict, runs, *scores)
        self.update(table)


class Ladder(DataTable[Text | str]):
    def show(self, plan: api.Plan | None) -> None:
        row = self.cursor_row
        self.clear(columns=True).add_columns("Steps", "Beaten", "Which (Enter takes this rung)")
        for rung in plan.ladder if plan else ():
            assert plan
            total = len(plan.panel)
            beaten = (
                f"{bar(len(rung.beats) / total, 2 * total)}"
                f" {'' if rung.verified else '≈'}{len(rung.beats)} of {total}"
            )
            self.add_row(str(rung.edits), beaten, Text(wording.beats(rung.beats, plan)))
        self.move_cursor(row=row)


class Probabilities(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, views: Sequence[api.MlniView], label: Label) -> None:
        parts: list[Text | Table] = [
            Text(
                "MLNI's probability that you belong to each community, before and after."
                if views
                else "Fitting MLNI…"
            )
        ]
        for view in views:
            weights = ", ".join(f"{weight:.2f}" for weight in view.weights)
            parts.append(
                Text.assemble(
                    (f"\n{view.detector}", "bold"),
                    f": layer weights {weights}; {view.constraints_met:.0%} of constraints met",
                )
            )
            table = Table(box=None, show_header=False, expand=True)
            table.add_column(no_wrap=True, ratio=1)
            ranked = sorted(view.probabilities, key=lambda row: (not row.is_group, -row.after))
            for row in ranked[:_MOST_COMMUNITIES]:
                name = (
                    Text("The group", "bold")
                    if row.is_group
                    else Text(api.listing(map(label, row.members), 3))
                )
                table.add_row(
                    name,
                    f"{row.before:.2f} {bar(row.before, 12)} → {row.after:.2f}"
                    f" {bar(row.after, 12)}",
                )
            parts.append(table)
        self.query_one(Static).update(Group(*parts))


class Curves(Horizontal):
    def compose(self) -> ComposeResult:
        yield PlotWidget(allow_pan_and_zoom=False)
        yield Static()

    def show(self, scores: dict[tuple[str, int], float]) -> None:
        plot, budgets = self.query_one(PlotWidget), sorted({budget for _, budget in scores})
        plot.clear()
        plot.set_xlabel("budget")
        plot.set_ylabel("A")
        plot.set_ylimits(0, 1)
        plot.set_xticks(budgets or None)
        for strategy, style in reversed(_LINES.items()):
            if len(known := [budget for budget in budgets if (strategy, budget) in scores]) > 1:
                plot.plot(
                    known, [scores[strategy, budget] for budget in known], style, HiResMode.BRAILLE
                )
        table = Table(
            "",
            *(Column(name, header_style=style) for name, style in _LINES.items()),
            box=None,
            padding=(0, 1, 0, 0),
            title="Mean A by budget",
        )
        for budget in budgets:
            table.add_row(
                str(budget),
                *(f"{scores[s, budget]:.2f}" if (s, budget) in scores else "…" for s in _LINES),
            )
        self.query_one(Static).update(table)
