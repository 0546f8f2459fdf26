# A pool of workers: one scale set in each zone, or one that is spread over several.

locals {
  shares = merge(
    { for zone, size in var.zones : zone => { zones = tolist([zone]), size = size } },
    { for key in ["spread"] : key => { zones = var.over, size = var.size } if length(var.over) > 0 },
  )

  groups = {
    for key, share in local.shares : key => merge(share, {
      region = var.network.zones[share.zones[0]].region
      min    = min(coalesce(var.min_size, share.size), share.size)
      max    = max(coalesce(var.max_size, share.size), share.size)
    })
  }

  # Empty in a region without zones.
  numbers = { for key, group in local.groups : key => compact([for zone in group.zones : var.network.zones[zone].number]) }
  suffix  = { for key, numbers in local.numbers : key => contains(keys(var.zones), key) ? coalesce(one(numbers), "0") : "spread" }

  # The narrowest comes first.
  layers = [for key in ["pool/${var.name}", "worker", "all"] : var.settings[key] if contains(keys(var.settings), key)]

  # These sizes boot only a first-generation image.
  gen1_sizes = "^standard_(a[0-9]+m?(_v2)?|d[0-9]+(_v[23])?|e[0-9]+i?_v3|[fg][0-9]+|h[0-9]+m?r?|n[cv][0-9]+r?)$"

  settings = {
    image        = try(coalesce(local.layers[*].image...), var.images[can(regex(local.gen1_sizes, lower(var.machine))) ? "gen1" : var.arch], var.images[var.arch])
    disk_gb      = coalesce(concat([var.node_disk_gb], local.layers[*].disk_gb, [var.disk_gb])...)
    identity_ids = distinct(flatten([var.identity_ids, [for layer in local.layers : coalesce(layer.identity_ids, [])]]))
    tags         = merge(concat([var.tags], reverse(local.layers[*].tags))...)
  }
}

# Another publisher or offer replaces a scale set with all its workers.
resource "terraform_data" "image_offer" {
  input      = "${local.settings.image.publisher}:${local.settings.image.offer}"
  depends_on = [azurerm_linux_virtual_machine_scale_set.this, azurerm_linux_virtual_machine_scale_set.autoscaled]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input == "${local.settings.image.publisher}:${local.settings.image.offer}"
      error_message = "Held back: pool ${var.name} runs an image of ${self.input}, and one of another publisher or offer would replace all its workers at once. Give that image to a new pool, and move there with `quorate plan`."
    }
  }
}

module "boot" {
  source   = "../boot"
  for_each = local.groups

  user_data = var.user_data

  # What cloud-init calls the availability zone is the fault domain here.
  labels = {
    pool       = var.name
    region     = each.value.region
    zones      = { for zone in each.value.zones : coalesce(var.network.zones[zone].number, "none") => zone }
    zone_query = "ds.meta_data.imds.compute.zone"
    more       = var.node_labels
  }

  taints = var.node_taints
}

locals {
  # What the Cluster Autoscaler needs to know to grow a scale set from nothing. A tag's name can hold no slash.
  autoscaler_tags = {
    for key, group in local.groups : key => {
      for hint in module.boot[key].autoscaler_hints :
      "k8s.io_cluster-autoscaler_node-template_${hint.kind}_${replace(replace(hint.key, "_", "~2"), "/", "_")}" => hint.value if group.min == 0
    }
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "this" {
  for_each = { for key, group in local.groups : key => group if !contains(var.autoscaled, key) }

  name                = "${var.cluster}-${var.name}-${local.suffix[each.key]}"
  location            = each.value.region
  zones               = local.numbers[each.key]
  zone_balance        = length(local.numbers[each.key]) > 1
  instances           = each.value.size
  sku                 = var.machine
  priority            = var.spot ? "Spot" : "Regular"
  eviction_policy     = var.spot ? "Delete" : null
  resource_group_name = var.network.resource_groups[each.value.region]

  # Azure would start spare machines and delete them, which would stay in Kubernetes as dead nodes.
  overprovision          = false
  single_placement_group = false

  # Machines are named by this and a number, so it tells regions apart too.
  computer_name_prefix       = "${var.name}-${substr(replace(lower(each.value.region), "/[^a-z0-9]/", ""), 0, 20)}-${local.suffix[each.key]}-"
  admin_username             = "azureuser"
  custom_data                = base64encode(module.boot[each.key].user_data)
  encryption_at_host_enabled = var.encryption_at_host

  tags = merge(
    local.settings.tags,
    { cluster = var.cluster, role = "worker", pool = var.name },
    # What the Cluster Autoscaler finds a scale set and its range by.
    {
      for key, value in { cluster-autoscaler-enabled = "true", cluster-autoscaler-name = var.cluster, min = each.value.min, max = each.value.max } :
      key => value if each.value.max > each.value.min
    },
    local.autoscaler_tags[each.key],
  )

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "StandardSSD_LRS"
    disk_size_gb         = local.settings.disk_gb
  }

  network_interface {
    name                      = "primary"
    primary                   = true
    network_security_group_id = var.firewall.network_group_ids[each.value.region]

    ip_configuration {
      name      = "primary"
      primary   = true
      subnet_id = var.network.zones[each.value.zones[0]].subnet_id
      application_security_group_ids = flatten([
        var.firewall.role_group_ids[each.value.region].worker,
        [for layer in local.layers : try(layer.application_security_group_ids[each.value.region], [])],
      ])
    }
  }

  admin_ssh_key {
    username   = "azureuser"
    public_key = var.ssh_public_key
  }

  source_image_reference {
    publisher = local.settings.image.publisher
    offer     = local.settings.image.offer
    sku       = local.settings.image.sku
    version   = local.settings.image.version
  }

  dynamic "identity" {
    for_each = length(local.settings.identity_ids) > 0 ? ["UserAssigned"] : []

    content {
      type         = identity.value
      identity_ids = local.settings.identity_ids
    }
  }
}
