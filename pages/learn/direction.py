from pages.shared.lesson import Lesson
from pca_core.i18n import msg

lesson = Lesson.begin("direction", msg("Find the direction"))
lesson.end()
