from django.urls import path

from analytics.pathways import consensus_page, edge_views, pathways_page, prerequisites_page

urlpatterns = [
    path("order/", consensus_page.consensus, name="consensus"),
    path("pathways/", pathways_page.pathways, name="pathways"),
    path("prerequisites/", prerequisites_page.prerequisites, name="prerequisites"),
    path("prerequisites/add/", edge_views.add_edge, name="edge-add"),
    path("prerequisites/<int:before>/<int:after>/", edge_views.edge, name="edge"),
    path("prerequisites/<int:before>/<int:after>/decide/", edge_views.decide_edge, name="edge-decide"),
]
