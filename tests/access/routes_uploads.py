from tests.access.rules import TEACHERS, Route, first, in_course

ROUTES = [
    Route("uploads", TEACHERS),
    Route("upload-template", TEACHERS, in_course(lambda course, who: "roster")),
    *(Route(name, TEACHERS, in_course(first("uploads"))) for name in ("upload", "upload-progress", "upload-undo")),
    Route("upload", TEACHERS, in_course(lambda course, who: course.uploads.get(state="waiting").pk)),
    *(Route(name, TEACHERS) for name in ("tagging", "tagging-template", "skill-merge", "student-merge")),
]
