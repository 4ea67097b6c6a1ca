"""Sessions, exams, progress and scheduling. Nothing here touches the terminal."""
