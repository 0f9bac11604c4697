from pages.shared.lesson import Lesson
from pca_core.i18n import msg

lesson = Lesson.begin("pictures", msg("Pictures"))
lesson.end()
