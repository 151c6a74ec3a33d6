from django.contrib import admin

from .models import Author, Book, Copy


@admin.register(Author)
class AuthorAdmin(admin.ModelAdmin):
    ordering = ["name"]
    search_fields = ["name"]


class CopyInline(admin.TabularInline):
    model = Copy
    extra = 0


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    actions = ["archive"]
    list_display = ["code", "title", "author", "year", "shelf"]
    list_filter = ["shelf"]
    list_per_page = 10
    ordering = ["code"]
    search_fields = ["title"]

    # The admin's scripts build each of these widgets after the markup has arrived.
    autocomplete_fields = ["author"]
    filter_horizontal = ["genres"]
    inlines = [CopyInline]
    prepopulated_fields = {"slug": ["title"]}

    @admin.action(description="Move to the archive")
    def archive(self, request, books):
        count = books.update(shelf="archive")
        self.message_user(request, f"Moved {count} books to the archive.", "success")
