from pages.shared.lesson import Lesson
from pca_core.i18n import msg

lesson = Lesson.begin("failures", msg("Where PCA fails"))
lesson.end()
