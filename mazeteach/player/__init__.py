"""The player: a Story packed for the browser, and the widget and the page that carry it there."""
