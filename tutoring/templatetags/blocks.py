"""`{% repeat_block %}`: a page writes its title once, for both the heading and the window."""

from django import template
from django.template.loader_tags import BLOCK_CONTEXT_KEY

register = template.Library()


@register.simple_tag(takes_context=True)
def repeat_block(context: template.Context, name: str) -> str:
    return context.render_context[BLOCK_CONTEXT_KEY].get_block(name).nodelist.render(context)
