# One machine for each etcd member and controller, in its zone and at its address. Azure encrypts every managed disk.

locals {
  region = { for key, node in var.nodes : key => var.network.zones[node.zone].region }

  role = {
    for key, node in var.nodes :
    key => join("-", [for role in ["controller", "etcd"] : role if contains(node.roles, role)])
  }

  # The narrowest comes first.
  layers = {
    for key, role in local.role :
    key => [for name in distinct([role, split("-", role)[0], "all"]) : var.settings[name] if contains(keys(var.settings), name)]
  }

  # These sizes boot only a first-generation image.
  gen1_sizes = "^standard_(a[0-9]+m?(_v2)?|d[0-9]+(_v[23])?|e[0-9]+i?_v3|[fg][0-9]+|h[0-9]+m?r?|n[cv][0-9]+r?)$"

  settings = {
    for key, layers in local.layers : key => {
      image        = try(coalesce(layers[*].image...), var.images[can(regex(local.gen1_sizes, lower(var.nodes[key].machine))) ? "gen1" : var.nodes[key].arch], var.images[var.nodes[key].arch])
      disk_gb      = coalesce(concat(layers[*].disk_gb, [var.disk_gb])...)
      identity_ids = distinct(flatten([var.identity_ids, [for layer in layers : coalesce(layer.identity_ids, [])]]))
      tags         = merge(concat([var.tags], reverse(layers[*].tags))...)
    }
  }

  user_data = merge({ controller-etcd = lookup(var.user_data, "controller", null) }, var.user_data)
}

# Every node, since any may become a controller. While its own API server is down, the load balancer passes it over.
module "boot" {
  source   = "../boot"
  for_each = var.nodes

  user_data = lookup(local.user_data, local.role[each.key], null)
  api       = one([for region, host in var.api_hosts : { balancer = host, own = each.value.address } if region == local.region[each.key]])
}

resource "azurerm_network_interface_security_group_association" "this" {
  for_each = var.nodes

  network_interface_id      = lookup(var.network.interface_ids, each.value.address, null)
  network_security_group_id = var.firewall.network_group_ids[local.region[each.key]]

  lifecycle {
    precondition {
      condition     = contains(keys(var.network.interface_ids), each.value.address)
      error_message = "Add ${each.value.address}, the address of ${each.key}, to the reserved addresses of the network module."
    }
  }
}

resource "azurerm_network_interface_application_security_group_association" "this" {
  for_each = merge([for key, node in var.nodes : { for role in node.roles : "${key}/${role}" => { key = key, role = role } }]...)

  network_interface_id          = azurerm_network_interface_security_group_association.this[each.value.key].network_interface_id
  application_security_group_id = var.firewall.role_group_ids[local.region[each.value.key]][each.value.role]
}

resource "azurerm_network_interface_application_security_group_association" "further" {
  for_each = merge(flatten([
    for key, layers in local.layers : [
      for layer in layers : { for id in try(layer.application_security_group_ids[local.region[key]], []) : "${key}/${id}" => { key = key, id = id } }
    ]
  ])...)

  network_interface_id          = azurerm_network_interface_security_group_association.this[each.value.key].network_interface_id
  application_security_group_id = each.value.id
}

resource "azurerm_linux_virtual_machine" "this" {
  for_each = var.nodes

  name                       = "${var.cluster}-${each.key}"
  computer_name              = each.key
  location                   = local.region[each.key]
  zone                       = var.network.zones[each.value.zone].number
  size                       = each.value.machine
  resource_group_name        = var.network.resource_groups[local.region[each.key]]
  network_interface_ids      = [azurerm_network_interface_security_group_association.this[each.key].network_interface_id]
  admin_username             = "azureuser"
  custom_data                = try(base64encode(module.boot[each.key].user_data), null)
  encryption_at_host_enabled = var.encryption_at_host
  tags                       = merge(local.settings[each.key].tags, { cluster = var.cluster, role = local.role[each.key], node = coalesce(each.value.name, each.key) })

  virtual_machine_scale_set_id = var.spread ? azurerm_orchestrated_virtual_machine_scale_set.spread[each.value.zone].id : null

  os_disk {
    disk_size_gb = local.settings[each.key].disk_gb

    # etcd counts on a write being on the disk when it returns.
    caching = "ReadOnly"

    # Only sizes with an s among their letters take a Premium SSD.
    storage_account_type = can(regex("^Standard_([A-Z]+S[0-9]|[A-Z]+[0-9-]+[a-z]*s)", each.value.machine)) ? "Premium_LRS" : "StandardSSD_LRS"
  }

  admin_ssh_key {
    username   = "azureuser"
    public_key = var.ssh_public_key
  }

  source_image_reference {
    publisher = local.settings[each.key].image.publisher
    offer     = local.settings[each.key].image.offer
    sku       = local.settings[each.key].image.sku
    version   = local.settings[each.key].image.version
  }

  dynamic "identity" {
    for_each = length(local.settings[each.key].identity_ids) > 0 ? ["UserAssigned"] : []

    content {
      type         = identity.value
      identity_ids = local.settings[each.key].identity_ids
    }
  }

  # Each of these would otherwise replace, stop or change all members at once, so only a new machine gets it.
  lifecycle {
    ignore_changes = [source_image_reference, custom_data, admin_ssh_key, os_disk[0].disk_size_gb, encryption_at_host_enabled, virtual_machine_scale_set_id]
  }

  depends_on = [azurerm_network_interface_application_security_group_association.this]
}
