from django.db import models


class Author(models.Model):
    name = models.CharField(max_length=100)

    def __str__(self):
        return self.name


class Genre(models.Model):
    name = models.CharField(max_length=40)

    def __str__(self):
        return self.name


class Book(models.Model):
    code = models.CharField(max_length=10, unique=True)
    title = models.CharField(max_length=100)
    slug = models.SlugField()
    author = models.ForeignKey(Author, on_delete=models.PROTECT)
    year = models.PositiveIntegerField()
    shelf = models.CharField(max_length=10, choices={"open": "Open", "archive": "Archive"}, default="open")
    lendable = models.BooleanField(default=True)
    genres = models.ManyToManyField(Genre, blank=True)

    def __str__(self):
        return self.title


class Copy(models.Model):
    book = models.ForeignKey(Book, on_delete=models.CASCADE)
    barcode = models.CharField(max_length=20)
