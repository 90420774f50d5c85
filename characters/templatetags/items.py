"""For a request about an item."""

from django import template

from characters.queries.item_requests import asked_in

register = template.Library()

register.filter("asked_in", asked_in)
