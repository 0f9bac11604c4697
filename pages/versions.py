from pages.shared import display

display.finding("")
