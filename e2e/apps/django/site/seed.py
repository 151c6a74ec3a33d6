"""Makes the database: a librarian, 30 authors, and 60 books whose ids are the numbers in their codes."""

import django
from django.core.management import call_command

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

from django.contrib.auth.models import User
from django.utils.text import slugify
from library.models import Author, Book, Genre

User.objects.create_superuser("librarian", password="quiet-please")
authors = [
    Author.objects.create(name=f"{first} {last}")
    for last in ["Abara", "Brandt", "Castell", "Duval", "Eriksen", "Fujita"]
    for first in ["Ines", "Jonas", "Kemi", "Lev", "Mara"]
]
genres = [Genre.objects.create(name=name) for name in ["History", "Poetry", "Science", "Travel"]]

for number in range(1, 61):
    title = f"{['Rivers', 'Gardens', 'Engines', 'Islands'][number % 4]}, volume {number}"
    book = Book.objects.create(
        code=f"B{number:02}",
        title=title,
        slug=slugify(title),
        author=authors[number % 30],
        year=1950 + number,
        lendable=number % 5 > 0,
    )
    book.genres.add(genres[number % 4])
